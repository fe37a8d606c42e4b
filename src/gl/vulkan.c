#include "gl/vulkan.h"

#include "runtime/error.h"
#include "runtime/os.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <stdlib.h>
#include <string.h>

/* clang-format off */
#define FUNCTIONS(X) \
    X(EnumeratePhysicalDevices) X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceExternalBufferProperties) \
    X(GetPhysicalDeviceExternalSemaphoreProperties) X(CreateDevice) X(DestroyDevice) X(GetDeviceProcAddr) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(AllocateMemory) X(FreeMemory) \
    X(GetPhysicalDeviceImageFormatProperties2) X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) \
    X(CreateSemaphore) X(DestroySemaphore)
/* clang-format on */
#define MEMBER(name) PFN_vk##name name;

#define MEMORY_HANDLE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define SEMAPHORE_HANDLE VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT

/* A GL buffer can be bound to any target. */
static const VkBufferUsageFlags any_use =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
    VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
    VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

struct oc__vulkan {
    FUNCTIONS(MEMBER)
    MEMBER(GetMemoryFdKHR)
    MEMBER(GetSemaphoreFdKHR)
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
};

/* These handles are 64 bits everywhere, but pointers on some systems and integers on others. */
typedef union handle {
    uint64_t bits;
    VkDeviceMemory memory;
    VkSemaphore semaphore;
} handle;

static oc_status check(VkResult result, const char *call) {
    if (result >= VK_SUCCESS) return OC_OK;
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY)
        return oc__error(OC_ERROR_MEMORY, "%s ran out of memory. Destroy some buffers, or ask for less.", call);
    if (result == VK_ERROR_TOO_MANY_OBJECTS)
        return oc__error(OC_ERROR_MEMORY,
                         "%s ran out of handles. Share fewer buffers, or raise the limit on open files.", call);
    return oc__error(OC_ERROR_INTEROP, "%s failed with Vulkan error %d", call, result);
}

/*
 * One instance serves the process and is never destroyed: on NVIDIA with no display, destroying one takes the host's
 * EGL context with it.
 */
static oc_status get_instance(PFN_vkGetInstanceProcAddr find, VkInstance *instance) {
    static const VkApplicationInfo application = { .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                   .pEngineName = "Ocius",
                                                   .apiVersion = VK_API_VERSION_1_1 };
    static const VkInstanceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                               .pApplicationInfo = &application };
    static oc__mutex lock = OC__MUTEX_INITIALIZER;
    static VkInstance kept;
    oc__mutex_lock(&lock);
    *instance = kept;
    oc_status status =
        kept ? OC_OK
             : check(((PFN_vkCreateInstance)find(NULL, "vkCreateInstance"))(&info, NULL, instance), "vkCreateInstance");
    if (!status) kept = *instance;
    oc__mutex_unlock(&lock);
    return status;
}

static oc_status load(oc__vulkan *vk) {
    PFN_vkGetInstanceProcAddr find =
        (PFN_vkGetInstanceProcAddr)oc__os_load_function("libvulkan.so.1", "vkGetInstanceProcAddr");
    if (!find) return oc__error(OC_ERROR_INTEROP, "the Vulkan loader is not installed (Debian and Ubuntu: libvulkan1)");
    oc_status status = get_instance(find, &vk->instance);
    if (status) return status;
#define LOAD(name) vk->name = (PFN_vk##name)find(vk->instance, "vk" #name);
    FUNCTIONS(LOAD)
    return OC_OK;
}

static oc_status find_device(oc__vulkan *vk, const unsigned char *device_uuid, const unsigned char *driver_uuid) {
    VkPhysicalDevice devices[64];
    uint32_t count = OC__LENGTH(devices);
    oc_status status = check(vk->EnumeratePhysicalDevices(vk->instance, &count, devices), "vkEnumeratePhysicalDevices");
    for (uint32_t i = 0; i < count && !status; i++) {
        VkPhysicalDeviceIDProperties id = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES };
        VkPhysicalDeviceProperties2 properties = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                                   .pNext = &id };
        vk->GetPhysicalDeviceProperties(devices[i], &properties.properties);
        if (properties.properties.apiVersion < VK_API_VERSION_1_1) continue;
        vk->GetPhysicalDeviceProperties2(devices[i], &properties);
        vk->physical = devices[i];
        if (memcmp(id.deviceUUID, device_uuid, VK_UUID_SIZE) == 0 &&
            memcmp(id.driverUUID, driver_uuid, VK_UUID_SIZE) == 0)
            return OC_OK;
    }
    return status ? status : oc__error(OC_ERROR_INTEROP, "no Vulkan 1.1 driver has the device that GL runs on");
}

/* OpenCL has no way to import a dedicated allocation. */
static bool is_plain_export(VkExternalMemoryFeatureFlags features) {
    return (features & VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT) &&
           !(features & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT);
}

static oc_status check_exports(const oc__vulkan *vk) {
    const VkPhysicalDeviceExternalBufferInfo buffer = { .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO,
                                                        .usage = any_use,
                                                        .handleType = MEMORY_HANDLE };
    VkExternalBufferProperties of_buffer = { .sType = VK_STRUCTURE_TYPE_EXTERNAL_BUFFER_PROPERTIES };
    vk->GetPhysicalDeviceExternalBufferProperties(vk->physical, &buffer, &of_buffer);
    const VkPhysicalDeviceExternalSemaphoreInfo semaphore = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO, .handleType = SEMAPHORE_HANDLE
    };
    VkExternalSemaphoreProperties of_semaphore = { .sType = VK_STRUCTURE_TYPE_EXTERNAL_SEMAPHORE_PROPERTIES };
    vk->GetPhysicalDeviceExternalSemaphoreProperties(vk->physical, &semaphore, &of_semaphore);

    if (is_plain_export(of_buffer.externalMemoryProperties.externalMemoryFeatures) &&
        (of_semaphore.externalSemaphoreFeatures & VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT))
        return OC_OK;
    return oc__error(OC_ERROR_INTEROP, "the Vulkan driver cannot export plain memory and semaphores");
}

static oc_status create_device(oc__vulkan *vk) {
    static const char *const extensions[] = { VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                              VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME };
    /* A device must have a queue, though nothing is submitted. */
    const VkDeviceQueueCreateInfo queue = { .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueCount = 1,
                                            .pQueuePriorities = &(float){ 0 } };
    const VkDeviceCreateInfo info = { .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount = OC__LENGTH(extensions),
                                      .ppEnabledExtensionNames = extensions };
    VkDevice device = NULL;
    oc_status status = check(vk->CreateDevice(vk->physical, &info, NULL, &device), "vkCreateDevice");
    if (status) return status;
    vk->device = device;
    vk->GetMemoryFdKHR = (PFN_vkGetMemoryFdKHR)vk->GetDeviceProcAddr(device, "vkGetMemoryFdKHR");
    vk->GetSemaphoreFdKHR = (PFN_vkGetSemaphoreFdKHR)vk->GetDeviceProcAddr(device, "vkGetSemaphoreFdKHR");
    return OC_OK;
}

oc_status oc__vulkan_open(const unsigned char *device_uuid, const unsigned char *driver_uuid, oc__vulkan **opened) {
    oc__vulkan *vk = *opened = calloc(1, sizeof *vk);
    if (!vk) return oc__error_memory();
    oc_status status = load(vk);
    if (!status) status = find_device(vk, device_uuid, driver_uuid);
    if (!status) status = check_exports(vk);
    return status ? status : create_device(vk);
}

void oc__vulkan_close(oc__vulkan *vulkan) {
    if (!vulkan) return;
    if (vulkan->device) vulkan->DestroyDevice(vulkan->device, NULL);
    free(vulkan);
}

static oc_status query_requirements(const oc__vulkan *vk, size_t bytes, VkMemoryRequirements *requirements) {
    const VkExternalMemoryBufferCreateInfo external = { .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
                                                        .handleTypes = MEMORY_HANDLE };
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .pNext = &external, .size = bytes, .usage = any_use
    };
    VkBuffer buffer = VK_NULL_HANDLE;
    oc_status status = check(vk->CreateBuffer(vk->device, &info, NULL, &buffer), "vkCreateBuffer");
    if (status) return status;
    vk->GetBufferMemoryRequirements(vk->device, buffer, requirements);
    vk->DestroyBuffer(vk->device, buffer, NULL);
    return OC_OK;
}

static const VkFormat image_formats[] = {
    [OC_R8] = VK_FORMAT_R8_UNORM,
    [OC_RG8] = VK_FORMAT_R8G8_UNORM,
    [OC_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
    [OC_R16] = VK_FORMAT_R16_UNORM,
    [OC_RGBA16] = VK_FORMAT_R16G16B16A16_UNORM,
    [OC_R16F] = VK_FORMAT_R16_SFLOAT,
    [OC_RG16F] = VK_FORMAT_R16G16_SFLOAT,
    [OC_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
    [OC_R32F] = VK_FORMAT_R32_SFLOAT,
    [OC_RG32F] = VK_FORMAT_R32G32_SFLOAT,
    [OC_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
    [OC_RGBA8UI] = VK_FORMAT_R8G8B8A8_UINT,
    [OC_R32UI] = VK_FORMAT_R32_UINT,
    [OC_RGBA32UI] = VK_FORMAT_R32G32B32A32_UINT,
    [OC_R32I] = VK_FORMAT_R32_SINT,
    [OC_RGBA32I] = VK_FORMAT_R32G32B32A32_SINT,
};

static bool can_export(const oc__vulkan *vk, const VkImageCreateInfo *image) {
    const VkPhysicalDeviceExternalImageFormatInfo external = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO, .handleType = MEMORY_HANDLE
    };
    const VkPhysicalDeviceImageFormatInfo2 info = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
                                                    &external,
                                                    image->format,
                                                    image->imageType,
                                                    image->tiling,
                                                    image->usage,
                                                    image->flags };
    VkExternalImageFormatProperties exports = { .sType = VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES };
    VkImageFormatProperties2 limits = { .sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2, .pNext = &exports };
    return vk->GetPhysicalDeviceImageFormatProperties2(vk->physical, &info, &limits) == VK_SUCCESS &&
           is_plain_export(exports.externalMemoryProperties.externalMemoryFeatures) &&
           image->extent.width <= limits.imageFormatProperties.maxExtent.width &&
           image->extent.height <= limits.imageFormatProperties.maxExtent.height;
}

static oc_status query_image_requirements(const oc__vulkan *vk, const oc_image_shape *shape,
                                          VkMemoryRequirements *requirements) {
    const VkExternalMemoryImageCreateInfo external = { .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
                                                       .handleTypes = MEMORY_HANDLE };
    const VkImageCreateInfo info = { .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .pNext = &external,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = image_formats[shape->format],
                                     .extent = { (uint32_t)shape->width, (uint32_t)shape->height, 1 },
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .tiling = VK_IMAGE_TILING_OPTIMAL,
                                     .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                              VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT };
    if (!can_export(vk, &info)) return oc__error(OC_ERROR_INTEROP, "Vulkan cannot export such an image");
    VkImage image = VK_NULL_HANDLE;
    oc_status status = check(vk->CreateImage(vk->device, &info, NULL, &image), "vkCreateImage");
    if (status) return status;
    vk->GetImageMemoryRequirements(vk->device, image, requirements);
    vk->DestroyImage(vk->device, image, NULL);
    return OC_OK;
}

oc_status oc__vulkan_allocate(oc__vulkan *vulkan, const oc_image_shape *shape, size_t *bytes, uint64_t *memory) {
    VkMemoryRequirements requirements;
    oc_status status = shape ? query_image_requirements(vulkan, shape, &requirements)
                             : query_requirements(vulkan, *bytes, &requirements);
    if (status) return status;
    VkPhysicalDeviceMemoryProperties properties;
    vulkan->GetPhysicalDeviceMemoryProperties(vulkan->physical, &properties);
    uint32_t type = 0;
    while (type < properties.memoryTypeCount &&
           !((requirements.memoryTypeBits >> type & 1) &&
             (properties.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)))
        type++;
    if (type == properties.memoryTypeCount) return oc__error(OC_ERROR_INTEROP, "Vulkan has no device memory to export");

    const VkExportMemoryAllocateInfo exported = { .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                                  .handleTypes = MEMORY_HANDLE };
    const VkMemoryAllocateInfo info = { .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                        .pNext = &exported,
                                        .allocationSize = requirements.size,
                                        .memoryTypeIndex = type };
    handle made = { 0 };
    status = check(vulkan->AllocateMemory(vulkan->device, &info, NULL, &made.memory), "vkAllocateMemory");
    *memory = status ? 0 : made.bits;
    *bytes = (size_t)requirements.size;
    return status;
}

void oc__vulkan_free(oc__vulkan *vulkan, uint64_t memory) {
    vulkan->FreeMemory(vulkan->device, (handle){ memory }.memory, NULL);
}

oc_status oc__vulkan_semaphore_create(oc__vulkan *vulkan, uint64_t *semaphore) {
    const VkExportSemaphoreCreateInfo exported = { .sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                   .handleTypes = SEMAPHORE_HANDLE };
    const VkSemaphoreCreateInfo info = { .sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &exported };
    handle made = { 0 };
    oc_status status =
        check(vulkan->CreateSemaphore(vulkan->device, &info, NULL, &made.semaphore), "vkCreateSemaphore");
    *semaphore = status ? 0 : made.bits;
    return status;
}

void oc__vulkan_semaphore_destroy(oc__vulkan *vulkan, uint64_t semaphore) {
    vulkan->DestroySemaphore(vulkan->device, (handle){ semaphore }.semaphore, NULL);
}

oc_status oc__vulkan_export_memory(oc__vulkan *vulkan, uint64_t memory, int *descriptor) {
    const VkMemoryGetFdInfoKHR info = { .sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                        .memory = (handle){ memory }.memory,
                                        .handleType = MEMORY_HANDLE };
    return check(vulkan->GetMemoryFdKHR(vulkan->device, &info, descriptor), "vkGetMemoryFdKHR");
}

oc_status oc__vulkan_export_semaphore(oc__vulkan *vulkan, uint64_t semaphore, int *descriptor) {
    const VkSemaphoreGetFdInfoKHR info = { .sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR,
                                           .semaphore = (handle){ semaphore }.semaphore,
                                           .handleType = SEMAPHORE_HANDLE };
    return check(vulkan->GetSemaphoreFdKHR(vulkan->device, &info, descriptor), "vkGetSemaphoreFdKHR");
}
