-- The filterable fields of an event name. Those of a pattern are the ones on which its defined events agree.
create or replace function signalbox.fields_of(p_pattern text) returns jsonb
language plpgsql stable as $$
begin
    return coalesce(
        (select fields from signalbox.event_definitions where name = p_pattern),
        (select jsonb_object_agg(alias, field)
         from (select f.key as alias, min(f.value::text)::jsonb as field
               from signalbox.event_definitions d, jsonb_each(d.fields) f
               where right(p_pattern, 1) = '*' and signalbox.name_fits(p_pattern, d.name)
               group by f.key having count(distinct f.value) = 1) agreed),
        '{}');
end
$$;
