-- When a local time comes. One that daylight saving skips comes right after the gap, and one that it repeats the first time.
create or replace function signalbox.instant_of(p_local timestamp, p_zone text) returns timestamptz
language plpgsql stable as $$
declare
    -- By the offset of the day before. PostgreSQL itself takes the later of two readings.
    v_first timestamptz := ((p_local - interval '1 day') at time zone p_zone) + interval '24 hours';
begin
    if v_first at time zone p_zone = p_local then
        return v_first;
    end if;
    while (p_local at time zone p_zone) at time zone p_zone <> p_local loop
        p_local := p_local + interval '1 minute';
    end loop;
    return p_local at time zone p_zone;
end
$$;
