-- Opens every read. Nothing here outlives the transaction.
begin isolation level repeatable read read only;
set local jit = off;
set local max_parallel_workers_per_gather = 0;
set local plan_cache_mode = force_custom_plan
