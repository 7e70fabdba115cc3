-- Called by every worker: registers the daily run of each queue, opens those that are due, and returns
-- all open runs. Of several workers one opens a run, and any of them can go on with it.
create or replace function signalbox.schedule_maintenance(p_worker text) returns setof bigint
language sql volatile set lock_timeout = '1s' as $$
    update signalbox.queues set next_maintenance_at = signalbox.now() + interval '24 hours'
    where name in (select name from signalbox.queues where next_maintenance_at is null for no key update skip locked);
    select signalbox.open_maintenance_runs(
        array(select name from signalbox.queues where next_maintenance_at <= signalbox.now() for no key update skip locked), p_worker);
$$;
