-- A schedule's ticks after p_after and up to p_until: the first p_limit of them, or with p_latest the last, in that order.
-- A fixed time of day comes once, whatever daylight saving does. With a * for its minute or hour, a schedule goes by the clock.
create or replace function signalbox.ticks(p_settings jsonb, p_after timestamptz, p_until timestamptz, p_limit integer, p_latest boolean)
returns setof timestamptz
language plpgsql stable as $$
declare
    v_zone  text := p_settings ->> 'timezone';
    v_from  timestamp := p_after at time zone v_zone;
    v_to    timestamp := p_until at time zone v_zone;
    v_fixed boolean := p_settings ->> 'cron' !~ '^\s*(\S+\s+)?\*' and jsonb_array_length(p_settings -> 'hours') < 24;
    v_day   date;
    v_count integer;
begin
    for v_day in
        select day from (select v_from::date - 1 + n as day from generate_series(0, v_to::date - v_from::date + 2) n) days,
             lateral (select p_settings -> 'days' @> to_jsonb(extract(day from day)) as by_date,
                             p_settings -> 'weekdays' @> to_jsonb(extract(dow from day)) as by_weekday) fits
        where p_settings -> 'months' @> to_jsonb(extract(month from day))
          and case when p_settings -> 'either_day' = 'true' then by_date or by_weekday else by_date and by_weekday end
        order by case when p_latest then day end desc, day
    loop
        -- Local times and instants are in the same order but for a change of offset, which three hours cover.
        return query
        select tick from (
            select distinct tick
            from jsonb_array_elements_text(p_settings -> 'hours') hour, jsonb_array_elements_text(p_settings -> 'minutes') minute,
                 lateral (select v_day + make_time(hour::integer, minute::integer, 0) as local) t,
                 unnest(array[signalbox.instant_of(local, v_zone), case when not v_fixed then local at time zone v_zone end]) tick
            where local between v_from - interval '3 hours' and v_to + interval '3 hours' and (v_fixed or tick at time zone v_zone = local)) ticks
        where tick > p_after and tick <= p_until
        order by case when p_latest then tick end desc, tick limit p_limit;
        get diagnostics v_count = row_count;
        p_limit := p_limit - v_count;
        exit when p_limit = 0;
    end loop;
end
$$;
