-- When a sleep ends that goes by the calendar: {at or local, offset_ms, timezone, days, hours}. Without a time it counts from
-- p_now. An offset of whole days keeps the time of day, whatever daylight saving does.
create or replace function signalbox.wake_time(p_calendar jsonb, p_now timestamptz) returns timestamptz
language plpgsql stable as $$
declare
    c_day    constant bigint := 86400000;
    v_zone   text := p_calendar ->> 'timezone';
    v_offset bigint := p_calendar -> 'offset_ms';
    v_local  timestamp := p_calendar ->> 'local';
    v_at     timestamptz := coalesce((p_calendar ->> 'at')::timestamptz, signalbox.instant_of(v_local, v_zone), p_now);
begin
    if v_offset % c_day <> 0 then
        v_at := v_at + v_offset * interval '1 ms';
    elsif v_offset <> 0 then
        v_at := signalbox.instant_of(coalesce(v_local, v_at at time zone v_zone) + make_interval(days => (v_offset / c_day)::integer), v_zone);
    end if;
    return signalbox.next_opening(greatest(v_at, p_now), p_calendar);
end
$$;
