-- Acts on what next_timer has due, about p_limit of each kind, and returns how much that was. A timer waits for the events
-- that were emitted before its time, as one of them may make it needless. Needs the matcher lock.
create or replace function signalbox.run_timers(p_limit integer) returns integer
language plpgsql volatile as $$
declare
    v_until timestamptz := least(signalbox.now(), signalbox.dispatch_horizon());
begin
    return signalbox.end_debounces(v_until, p_limit) + signalbox.send_fallbacks(v_until, p_limit) + signalbox.send_muted_alerts(v_until, p_limit);
end
$$;
