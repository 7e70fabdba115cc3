-- run_matcher for one of matcher_lanes.
create or replace function signalbox.run_matcher_lane(p_kind text, p_name text, p_limit integer) returns integer
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_done integer;
begin
    begin
        perform signalbox.lock_matcher();
    exception when lock_not_available then
        return null;
    end;
    -- The other lanes wait for as long as this one does.
    perform set_config('lock_timeout', '100ms', true);
    v_done := case p_kind
        when 'dispatch' then signalbox.dispatch_events(p_limit, p_name)
        when 'schedules' then signalbox.run_schedules()
        when 'timers' then signalbox.run_timers(p_limit)
        when 'look_back' then signalbox.look_back(p_limit)
        else signalbox.expire_waits(signalbox.now(), p_limit, (
            select jsonb_object_agg(name, oldest)
            from (select name, min(emitted_at) as oldest from signalbox.internal_queue group by name) backlog)) end;
    perform signalbox.wake_workers(), signalbox.note_clock();
    return v_done;
end
$$;
