-- The events that a definitions file may use without defining them.
select coalesce(jsonb_object_agg(name, coalesce(in_code, jsonb_build_object('fields', fields, 'schema', schema))), '{}')
from signalbox.event_definitions
where origin <> 'file' or in_code is not null
