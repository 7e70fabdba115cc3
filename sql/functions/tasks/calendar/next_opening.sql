-- The first moment from p_at on that is inside a calendar's days, from 0 for Sunday, and its hours, as pairs of minutes
-- since midnight. Hours that pass midnight belong to the day on which they begin.
create or replace function signalbox.next_opening(p_at timestamptz, p_calendar jsonb) returns timestamptz
language plpgsql stable as $$
declare
    v_zone text := p_calendar ->> 'timezone';
    v_day  date;
    v_next timestamptz;
begin
    if (p_calendar ? 'hours') is not true then
        return p_at;
    end if;
    -- Two weeks, as daylight saving may skip the only hour of a week.
    for i in -1 .. 15 loop
        v_day := (p_at at time zone v_zone)::date + i;
        continue when not p_calendar -> 'days' @> to_jsonb(extract(dow from v_day));
        select min(greatest(opens, p_at)) into v_next
        from jsonb_array_elements(p_calendar -> 'hours') span,
             signalbox.instant_of(v_day + (span -> 0)::integer * interval '1 minute', v_zone) opens,
             signalbox.instant_of(v_day + (span -> 1)::integer * interval '1 minute', v_zone) closes
        where closes > greatest(opens, p_at);
        exit when v_next is not null;
    end loop;
    return v_next;
end
$$;
