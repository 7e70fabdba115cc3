-- Queues with their depth and the age of what has waited longest.
select name, paused, depth::bigint, running, signalbox.milliseconds(signalbox.statement_time() - oldest_at) as oldest
from signalbox.queue_status
order by name <> 'internal', name
