-- One execution, with its open wait at :step, or else its first.
select x.id, x.task, x.state, x.revision, x.queue, x.event_id, x.dedupe_key, x.input::text, x.result::text, x.metadata::text, x.error,
       x.created_at, x.run_at, x.finished_at, x.worker, signalbox.statement_time() as now,
       (select name from signalbox.event_log where id = x.event_id) as event,
       (select l.version_id <> t.version_id from signalbox.execution_log l join signalbox.tasks t on t.id = l.task_id
        where l.id = x.id) is true as outdated,
       (select problem_id from signalbox.open_failures where execution_id = x.id) as problem,
       x.parent_id, (select task from signalbox.executions where id = x.parent_id) as parent_task, s.key as concurrency_key,
       case when s.in_line then (select count(*) from (select from signalbox.slots where task_id = s.task_id and key = s.key
                                                         and in_line and seq < s.seq limit 100000) before) end as ahead_in_line,
       (select (v.workflow -> 'steps') || coalesce(case when h.error is not null then v.workflow -> 'on_failure' end, '[]')
        from signalbox.execution_log l join signalbox.workflow_versions v on v.id = l.version_id
        where l.id = x.id) as workflow,
       x.waits_for, h.error as handled_error, h.is_done is true as is_handled,
       (select due_at from signalbox.execution_deadlines where execution_id = x.id) as times_out_at,
       (select start_at from signalbox.execution_log where id = x.id) as start_at,
       w.step as wait_step, w.event_name as wait_event, w.filter::text as wait_filter, w.deadline, w.created_at as waiting_since,
       exists (select from signalbox.live_workers k, signalbox.tasks t
               where t.name = x.task and (k.queues is null or x.queue = any(k.queues))
                 and (t.origin = 'file' or t.name = any(k.tasks))) as served
from signalbox.executions x
left join lateral (select * from signalbox.event_subscriptions
                   where execution_id = x.id and not cancels and branch = 0 and step = coalesce(:step::text, step) order by id + 0 limit 1) w on true
left join signalbox.handled_failures h on h.execution_id = x.id
left join signalbox.slots s on s.execution_id = x.id
where x.id = :id::uuid
