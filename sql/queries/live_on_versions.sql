-- The live executions on the workflow versions $1, oldest first.
with tasks as materialized (select id, name from signalbox.tasks where id in (select task_id from signalbox.workflow_versions where id = any ($1::integer[])))
select x.id, t.name as task
from (select execution_id, task_id from signalbox.jobs
      union
      select execution_id, task_id from signalbox.event_subscriptions where kind = 'wait' and not cancels and branch = 0) live
join tasks t on t.id = live.task_id
cross join lateral (select id from signalbox.execution_log where id = live.execution_id and version_id = any ($1) offset 0) x
order by x.id
