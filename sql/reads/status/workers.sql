-- The workers that are alive.
select id, started_at, coalesce(array_to_string(queues, ', '), 'all') as queues
from signalbox.live_workers
order by id
