-- Emits a schedule's event for one time. The key keeps a clock that goes back from repeating a tick.
create or replace function signalbox.emit_tick(s signalbox.schedule_states, p_tick timestamptz, p_by text default null) returns uuid
language sql volatile as $$
    select signalbox.store_event(
        s.settings ->> 'emit', (s.settings -> 'payload') || jsonb_build_object('scheduled_for', tick), null,
        case when p_by is null then format('schedule %s at %s', s.name, tick) end,
        jsonb_strip_nulls(jsonb_build_object('schedule', s.name, 'run_by', p_by)), 0, false)
    from to_char(p_tick at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"') tick
$$;
