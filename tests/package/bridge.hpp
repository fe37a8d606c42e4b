#include <future>
#include <memory>
#include <ocius/future.h>

inline std::future<oc_status> to_std(oc_future future) {
    using promise = std::promise<oc_status>;
    auto *pending = new promise;
    std::future<oc_status> result = pending->get_future();
    const oc_done_fn keep = [](oc_status status, void *user) {
        std::unique_ptr<promise>(static_cast<promise *>(user))->set_value(status);
    };
    oc_on_done(future, keep, pending);
    return result;
}
