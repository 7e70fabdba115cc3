-- Before a migration changes anything, the workers finish what they have, under the functions that they know.
-- They ask is_being_upgraded. Those of a schema that has no such function are not waited for.
select pg_advisory_xact_lock(x'5369676e616c00ff'::bigint);

do $$
declare
    v_latest timestamptz := clock_timestamp() + interval '1 minute';
begin
    if to_regproc('signalbox.workers_are_busy') is null then
        return;
    end if;
    if signalbox.workers_are_busy() then
        raise info 'waiting up to a minute for the workers to finish what they have';
    end if;
    while signalbox.workers_are_busy() and clock_timestamp() < v_latest loop
        perform pg_sleep(0.1);
    end loop;
end
$$;
