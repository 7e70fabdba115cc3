-- Adds or changes a schedule. One whose times are as before keeps its next tick. One that changes first emits what it has
-- due, as it would have if a worker had been there.
create or replace function signalbox.store_schedule(p_name text, p_settings jsonb, p_origin text) returns void
language plpgsql volatile as $$
declare
    v_now    timestamptz := signalbox.now();
    v_before signalbox.schedule_states;
begin
    perform signalbox.check_name('schedule', p_name), signalbox.check_emit(p_settings ->> 'emit', p_settings -> 'payload', null, null);
    select * into v_before from signalbox.schedule_states where name = p_name and (origin <> p_origin or settings <> p_settings) for update;
    if v_before.origin <> p_origin then
        raise 'the name % belongs to a schedule that %', p_name,
            case p_origin when 'file' then 'was set at run time: remove that first' else 'is in the definitions' end using errcode = 'SB409';
    end if;
    perform signalbox.emit_due_ticks(v_before, v_now, 1000) where v_before.next_at <= v_now;
    insert into signalbox.schedule_states as s (name, settings, next_at, planned_at, origin)
    values (p_name, p_settings, signalbox.next_tick(p_settings, v_now), v_now, p_origin)
    on conflict (name) do update
    set settings = p_settings,
        next_at = case when s.paused_by is null and (s.settings -> 'cron', s.settings -> 'timezone') <> (p_settings -> 'cron', p_settings -> 'timezone')
                       then excluded.next_at else s.next_at end
    where s.settings <> p_settings;
end
$$;
