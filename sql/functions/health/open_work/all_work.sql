-- open_work, with each queue apart.
create or replace function signalbox.all_work() returns setof signalbox.work_count
language sql stable as $$
    select * from signalbox.undispatched_work()
    union all select * from signalbox.timed_work()
    union all select * from signalbox.live_work()
    union all select * from signalbox.pending_work()
$$;
