-- The schema of each defined event, and its other names for paths: its filterable fields and what it is about.
select name, schema::text, origin,
       (coalesce((select jsonb_object_agg(kind, keys) from signalbox.subject_paths where event_name = name), '{}')
        || coalesce((select jsonb_object_agg(key, value -> 'path') from jsonb_each(fields)), '{}'))::text as aliases
from signalbox.event_definitions where :name::text is null or name = :name
