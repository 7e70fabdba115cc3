-- The columns of effect_contents for the event $1 with the route's message $2, as if it had an effect.
select id || ':preview' as effect_key, id as event_id, name as type, emitted_at as happened_at, payload, metadata,
       null as data, $2::text as template, null as message, null as members, null as alert_key, null as is_resolution
from signalbox.event_log where id = $1
