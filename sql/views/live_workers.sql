-- Workers that have not stopped, and have reported within the last 30 seconds. They report every 5.
create or replace view signalbox.live_workers as
select id, started_at, seen_at, tasks, queues, problems, troubles
from signalbox.workers
where stopped_at is null and seen_at > signalbox.statement_time() - interval '30 seconds';
