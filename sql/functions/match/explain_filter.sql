-- How a payload fares against a filter, field by field. `actual` is SQL NULL for an absent field.
create or replace function signalbox.explain_filter(p_event_name text, p_filter jsonb, p_payload jsonb)
returns table (field text, wanted jsonb, actual jsonb, matches boolean)
language sql stable as $$
    select f.key, f.value, signalbox.field_value(p_payload, fields -> f.key -> 'path'),
           (p_payload @@ ('strict ' || signalbox.field_predicate(f.key, fields -> f.key, f.value))::jsonpath) is true
    from jsonb_each(p_filter) f
    join signalbox.fields_of(p_event_name) fields on fields ? f.key
$$;
