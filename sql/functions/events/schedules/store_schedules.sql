-- Makes the schedules those of a file: {name: {settings, at}}. One whose times are as before keeps its next tick.
-- One that changes or goes first emits what it has due, as it would have if a worker had been there.
create or replace function signalbox.store_schedules(p_schedules jsonb) returns void
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_name text;
    v_item jsonb;
begin
    perform signalbox.emit_due_ticks(s, v_now, 1000)
    from unnest(array(select s from signalbox.schedule_states s
                      where next_at <= v_now and settings is distinct from p_schedules -> name -> 'settings' for update)) s;
    delete from signalbox.schedule_states where not p_schedules ? name;
    for v_name, v_item in select key, value -> 'settings' from jsonb_each(p_schedules) loop
        perform signalbox.check_name('schedule', v_name), signalbox.check_emit(v_item ->> 'emit', v_item -> 'payload', null, null);
        insert into signalbox.schedule_states as s (name, settings, next_at, planned_at)
        values (v_name, v_item, signalbox.next_tick(v_item, v_now), v_now)
        on conflict (name) do update
        set settings = v_item,
            next_at = case when s.paused_by is null and (s.settings -> 'cron', s.settings -> 'timezone') <> (v_item -> 'cron', v_item -> 'timezone')
                           then excluded.next_at else s.next_at end
        where s.settings <> v_item;
    end loop;
end
$$;
