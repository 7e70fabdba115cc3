-- Plain SQL and table triggers emit without a check of the schema, and a field of another type matches no filter.
-- This makes a problem of that. Null is no value, and so has no wrong type.
create or replace function signalbox.note_mistyped_events(p_event_ids uuid[]) returns void
language plpgsql volatile as $$
begin
    perform from signalbox.event_definitions where origin <> 'engine' and fields <> '{}' order by name limit 1;
    if not found then
        return;
    end if;
    perform signalbox.add_to_tally('mistyped', name, cause, events, first_at, last_at, sample)
    from (
        with batch as materialized (
            select id, name, emitted_at, payload from signalbox.event_log where id = any (p_event_ids)
        ), fields as materialized (
            select d.name, f.key as field, f.value -> 'path' as path, f.value -> 'types' as types,
                   case when not f.value -> 'path' @> '[null]' then array(select jsonb_array_elements_text(f.value -> 'path')) end as keys
            from signalbox.event_definitions d, jsonb_each(d.fields) f
            where d.name = any (array(select distinct name from batch))
        ), seen as (
            select e.*, f.field, f.types, jsonb_typeof(e.payload #> f.keys) as type from batch e join fields f using (name)
            union all
            select e.*, f.field, f.types, jsonb_typeof(item)
            from batch e join fields f using (name), jsonb_array_elements(signalbox.field_value(e.payload, f.path)) item
            where f.keys is null
            union all
            -- As when JSON has been encoded twice.
            select *, null, '["object"]', jsonb_typeof(payload) from batch where name in (select name from fields)
        )
        select name, count(distinct id) as events, min(emitted_at) as first_at, max(emitted_at) as last_at, max(id::text)::uuid as sample,
               format('%s is %s %s, but the schema says %s', coalesce('the field ' || field, 'the payload'),
                      case when type in ('array', 'object') then 'an' else 'a' end, type,
                      (select string_agg(t, ' or ') from jsonb_array_elements_text(types) t)) as cause
        from seen
        where type <> 'null' and not (types ? type or type = 'number' and types ? 'integer')
        group by name, field, types, type) mistyped;
end
$$;
