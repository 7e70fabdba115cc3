-- Makes the schedules those of a file: {name: {settings, at}}. It leaves alone those that were set at run time.
create or replace function signalbox.store_schedules(p_schedules jsonb) returns void
language plpgsql volatile as $$
begin
    perform signalbox.drop_schedule(s)
    from unnest(array(select s from signalbox.schedule_states s where origin = 'file' and not p_schedules ? name for update)) s;
    perform signalbox.store_schedule(key, value -> 'settings', 'file') from jsonb_each(p_schedules);
end
$$;
