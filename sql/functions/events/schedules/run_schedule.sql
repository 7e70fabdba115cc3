-- Operator: emits a schedule's event for the present time, also while it is paused, and returns its id. The next tick stays.
create or replace function signalbox.run_schedule(p_name text, p_by text default null, p_note text default null) returns uuid
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_schedule signalbox.schedule_states := signalbox.hold_schedule(p_name);
    v_now      timestamptz := signalbox.now();
    v_event    uuid := signalbox.emit_tick(v_schedule, v_now, signalbox.audit(p_by, 'run schedule', p_name, p_note));
begin
    update signalbox.schedule_states set last_at = v_now, last_event_id = v_event where name = p_name;
    return v_event;
end
$$;
