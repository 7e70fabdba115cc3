-- A cron as signalbox.ticks reads it. As parseCron in C++, which checks files without a database.
create or replace function signalbox.parse_cron(p_cron text) returns jsonb
language plpgsql immutable as $$
declare
    v_fields text[] := regexp_split_to_array(btrim(coalesce(
        '{"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *",
          "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *"}'::jsonb ->> lower(p_cron), lower(p_cron)), E' \t\r\n'), '\s+');
    v_cron   jsonb;
begin
    if cardinality(v_fields) is distinct from 5 then
        raise 'cron takes five fields: minute, hour, day of the month, month and day of the week, as in "0 2 * * *"' using errcode = 'SB400';
    end if;
    v_cron := jsonb_build_object(
        'minutes', signalbox.cron_values(v_fields[1], 'minute', 0, 59), 'hours', signalbox.cron_values(v_fields[2], 'hour', 0, 23),
        'days', signalbox.cron_values(v_fields[3], 'day of a month', 1, 31),
        'months', signalbox.cron_values(v_fields[4], 'month', 1, 12, '{jan,feb,mar,apr,may,jun,jul,aug,sep,oct,nov,dec}'),
        'weekdays', signalbox.cron_values(v_fields[5], 'day of the week', 0, 7, '{sun,mon,tue,wed,thu,fri,sat}'),
        'either_day', not starts_with(v_fields[3], '*') and not starts_with(v_fields[5], '*'));
    if v_cron -> 'either_day' = 'false' and not exists (
        select from jsonb_array_elements(v_cron -> 'months') month
        where (v_cron -> 'days' -> 0)::integer <= ('{31,29,31,30,31,30,31,31,30,31,30,31}'::integer[])[month::integer]) then
        raise 'this schedule would never run: none of its months has that day' using errcode = 'SB400';
    end if;
    return v_cron;
end
$$;
