-- The numbers that one field of a cron stands for. p_names has three letters for each from the least.
create or replace function signalbox.cron_values(p_field text, p_title text, p_least integer, p_most integer, p_names text[] default '{}')
returns jsonb
language plpgsql immutable as $$
declare
    v_part   text;
    v_range  text[];
    v_ends   integer[];
    v_values integer[];
begin
    foreach v_part in array string_to_array(p_field, ',') loop
        v_range := regexp_match(v_part, '^(?:\*|(\w{1,4})(?:-(\w{1,4}))?)(?:/(\d{1,4}))?$');
        v_ends := array(select case when given is null then otherwise when given ~ '^\d+$' then given::integer
                                    else p_least + array_position(p_names, given) - 1 end
                        from (values (v_range[1], p_least),
                                     (coalesce(v_range[2], case when v_range[3] is null then v_range[1] end), p_most)) ends(given, otherwise));
        -- Sunday is both 0 and 7.
        v_ends[2] := case when p_most = 7 and v_ends[2] = 0 and v_ends[1] > 0 then 7 else v_ends[2] end;
        if v_range is null or (p_least <= v_ends[1] and v_ends[1] <= v_ends[2] and v_ends[2] <= p_most) is not true
           or v_range[3]::integer not between 1 and p_most + 1 then
            raise '"%" is no %: those go from % to %, and a range goes upwards', left(v_part, 80), p_title, p_least, p_most using errcode = 'SB400';
        end if;
        v_values := v_values || array(select case p_most when 7 then n % 7 else n end
                                      from generate_series(v_ends[1], v_ends[2], coalesce(v_range[3]::integer, 1)) n);
    end loop;
    return (select jsonb_agg(distinct n order by n) from unnest(v_values) n);
end
$$;
