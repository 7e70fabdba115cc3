-- One round of a worker's matcher: schedules, and dispatch, look-back, timeouts and timers, about p_limit of each.
-- Returns how much it did, or null if something is due but the matcher lock stayed taken for a second.
create or replace function signalbox.run_matcher(p_limit integer default 1000) returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now        timestamptz := signalbox.now();
    v_events     boolean;
    v_new_waits  boolean;
    v_timeouts   boolean;
    v_ticks      boolean;
    v_timers     boolean := (signalbox.next_timer() <= v_now) is true;
    v_dispatched integer := 0;
    v_done       integer := 0;
begin
    -- Ordered, so that each is an index scan, which learns to skip the dead rows at a queue's head.
    -- A min() that was planned on an empty table would read all of it.
    select (select batch from signalbox.internal_queue order by 1 limit 1) is not null
               and not (select paused from signalbox.queues where name = 'internal'),
           (select subscription_id from signalbox.new_waits order by 1 limit 1) is not null
               or (select true from signalbox.dispatch_failures where waits_due order by event_id limit 1) is not null,
           coalesce((select deadline from signalbox.event_subscriptions where kind = 'wait' order by 1 limit 1) <= v_now, false),
           (select next_at from signalbox.schedule_states order by 1 limit 1) <= v_now
    into v_events, v_new_waits, v_timeouts, v_ticks;
    if v_ticks then
        v_events := signalbox.run_schedules() > 0 or v_events;
    end if;

    if not (v_events or v_new_waits or v_timeouts or v_timers) then
        return 0;
    end if;
    begin
        perform signalbox.lock_matcher();
    exception when lock_not_available then
        return null;
    end;

    if v_events then
        v_dispatched := signalbox.dispatch_events(p_limit);
    end if;
    if v_new_waits then
        v_done := signalbox.look_back(p_limit);
    end if;
    if v_timeouts then
        -- While dispatch works off a backlog, a wait that it has yet to reach stays open. Searching the
        -- backlog for it in every round would make the whole quadratic.
        if v_dispatched >= p_limit then
            v_now := least(v_now, (select emitted_at from signalbox.internal_queue order by batch limit 1) - interval '1 microsecond');
        end if;
        v_done := v_done + signalbox.expire_waits(v_now, p_limit);
    end if;
    if v_timers then
        v_done := v_done + signalbox.run_timers(p_limit);
    end if;
    perform signalbox.wake_workers(), signalbox.note_clock();
    return v_dispatched + v_done;
end
$$;
