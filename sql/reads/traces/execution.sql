-- One execution, with its open wait if it has one.
select x.id, x.task, x.state, x.queue, x.event_id, x.dedupe_key, x.input::text, x.result::text, x.metadata::text, x.error,
       x.created_at, x.run_at, x.finished_at, x.worker, signalbox.statement_time() as now,
       (select name from signalbox.event_log where id = x.event_id) as event,
       (select l.version_id <> t.version_id from signalbox.execution_log l join signalbox.tasks t on t.id = l.task_id
        where l.id = x.id) is true as outdated,
       (select problem_id from signalbox.open_failures where execution_id = x.id) as problem,
       w.step as wait_step, w.event_name as wait_event, w.filter::text as wait_filter, w.deadline, w.created_at as waiting_since,
       exists (select from signalbox.live_workers k, signalbox.tasks t
               where t.name = x.task and (k.queues is null or x.queue = any(k.queues))
                 and (t.origin = 'file' or t.name = any(k.tasks))) as served
from signalbox.executions x
left join signalbox.event_subscriptions w on w.kind = 'wait' and w.execution_id = x.id
where x.id = :id::uuid
