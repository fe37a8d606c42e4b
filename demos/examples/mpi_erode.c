/* Each MPI rank erodes one strip of a terrain, on a device of its own: mpirun -n 4 ocius-example-mpi SIDE STEPS OUT.r32
 */
#include <ocius/multi.h>
#include <ocius/terrain.h>

#include <mpi.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    /* A step reads two rows each way, and drying 24. */
    STEPS_A_ROUND = 16,
    HALO = 2 * STEPS_A_ROUND
};

typedef struct strip {
    int rank, ranks;
    size_t side, first, rows;
    size_t above; /* The rows of halo before its own. */
} strip;

static void require(bool holds, const char *problem) {
    if (holds) return;
    fprintf(stderr, "%s\n", problem);
    MPI_Abort(MPI_COMM_WORLD, 1);
    exit(1);
}

/* The ranks of one machine take its devices in turn. A CPU is left out where there is a GPU, as it would hold all up.
 */
static oc_env *open_device(oc_team **team) {
    MPI_Comm machine = MPI_COMM_NULL;
    int local_rank = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank);
    MPI_Comm_free(&machine);
    oc_device_list *list = oc_device_list_create(NULL);
    require(list && list->best, "there is no OpenCL device");
    *team = oc_team_create(&(oc_team_desc){ .env.require.type = list->best->type });
    oc_device_list_destroy(list);
    require(*team, oc_last_error());
    return oc_team_env(*team, (size_t)local_rank % oc_team_size(*team));
}

/* Its first rows go up while the halo below comes in, and then the other way round. */
static void exchange(const strip *own, oc_buffer *grid, float *sent, float *received) {
    const size_t count = HALO * own->side;
    const int neighbours[] = { own->rank > 0 ? own->rank - 1 : MPI_PROC_NULL,
                               own->rank + 1 < own->ranks ? own->rank + 1 : MPI_PROC_NULL };
    const size_t edges[] = { own->above, own->above + own->rows - HALO };
    const size_t halos[] = { 0, own->above + own->rows };
    for (int way = 0; way < 2; way++) {
        require(!oc_read_range(grid, edges[way] * own->side, count, sent), oc_last_error());
        MPI_Sendrecv(sent, (int)count, MPI_FLOAT, neighbours[way], 0, received, (int)count, MPI_FLOAT, neighbours[!way],
                     0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (neighbours[!way] != MPI_PROC_NULL)
            require(!oc_write_range(grid, halos[!way] * own->side, count, received), oc_last_error());
    }
}

static void write_strip(const strip *own, oc_buffer *heights, const char *path) {
    MPI_File file = MPI_FILE_NULL;
    const MPI_Offset row_bytes = (MPI_Offset)own->side * (MPI_Offset)sizeof(float);
    const float *rows = oc_map(heights, own->above * own->side, own->rows * own->side, OC_MAP_READ);
    require(rows, oc_last_error());
    require(MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_WRONLY, MPI_INFO_NULL,
                          &file) == MPI_SUCCESS,
            "cannot create the file. It must not exist yet.");
    require(MPI_File_write_at(file, (MPI_Offset)own->first * row_bytes, rows, (int)(own->rows * own->side), MPI_FLOAT,
                              MPI_STATUS_IGNORE) == MPI_SUCCESS &&
                MPI_File_close(&file) == MPI_SUCCESS,
            "cannot write the file");
    oc_unmap(heights);
}

int main(int argc, char **argv) {
    strip own = { 0 };
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &own.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &own.ranks);
    require(argc == 4, "usage: mpirun -n RANKS ocius-example-mpi SIDE STEPS OUT.r32");
    own.side = strtoul(argv[1], NULL, 10);
    const long steps = strtol(argv[2], NULL, 10);
    require(own.side / (size_t)own.ranks >= HALO, "each rank needs 32 rows or more");
    own.first = own.side * (size_t)own.rank / (size_t)own.ranks;
    own.rows = own.side * (size_t)(own.rank + 1) / (size_t)own.ranks - own.first;
    own.above = own.rank > 0 ? HALO : 0;

    /* Tiles of a noise agree exactly, so each rank generates its own halos. */
    oc_team *team = NULL;
    oc_terrain *terrain =
        oc_terrain_create(open_device(&team),
                          &(oc_terrain_desc){ own.side, own.above + own.rows + (own.rank + 1 < own.ranks ? HALO : 0),
                                              .noise.amplitude = 150, .origin.row = (int64_t)(own.first - own.above) });
    float *rows = malloc(sizeof(float[2][HALO]) * own.side);
    require(terrain && rows, terrain ? "out of memory" : oc_last_error());
    oc_buffer *heights = oc_terrain_heightfield(terrain).heights;
    for (long done = 0; done < steps; done += STEPS_A_ROUND) {
        require(!oc_wait(oc_terrain_erode(terrain, NULL,
                                          (size_t)(steps - done < STEPS_A_ROUND ? steps - done : STEPS_A_ROUND))),
                oc_last_error());
        oc_buffer *grids[] = { heights, oc_terrain_water_of(terrain).depths, oc_terrain_water_of(terrain).sediment };
        for (size_t i = 0; i < 3; i++) exchange(&own, grids[i], rows, rows + HALO * own.side);
    }
    oc_terrain_dry(terrain);
    write_strip(&own, heights, argv[3]);
    free(rows);
    oc_terrain_destroy(terrain);
    oc_team_destroy(team);
    return MPI_Finalize();
}
