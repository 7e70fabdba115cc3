-- Every execution. One that sleeps, or waits for a call, a child or its turn to start, is waiting; one that backs off after an error is ready.
create or replace view signalbox.executions as
select x.id, t.name as task, x.event_id,
       case when o.state is not null then o.state
            when j.execution_id is null then 'waiting'
            when j.lease_until > signalbox.statement_time() then 'running'
            when j.waits_for not in ('worker', 'retry') and (j.run_at <= signalbox.statement_time()) is not true then 'waiting'
            else 'ready' end as state,
       x.queue, coalesce(x.input, e.payload) as input, coalesce(x.metadata, e.metadata) as metadata, x.dedupe_key,
       o.result, o.error, x.created_at, j.run_at, o.finished_at, j.worker,
       (select parent_id from signalbox.children where child_id = x.id) as parent_id,
       -- Where it stands, or where it failed.
       case when o.state = 'failed' then (select step from signalbox.execution_errors where execution_id = x.id order by failed_at desc limit 1)
            when o.state is not null then null
            when j.execution_id is not null then j.step
            else (select step from signalbox.event_subscriptions where execution_id = x.id and not cancels and branch = 0 and not beside_job) end as step,
       case when o.state is not null then null
            when j.execution_id is null then coalesce((
                select 'worker' from signalbox.event_subscriptions
                where execution_id = x.id and not cancels and branch = 0 and not beside_job
                  and deadline <= signalbox.statement_time()), 'event')
            when j.lease_until > signalbox.statement_time() then 'running'
            when j.run_at <= signalbox.statement_time() or j.waits_for = 'cancel_on' then 'worker'
            when j.waits_for = 'retry' then 'time' else j.waits_for end as waits_for,
       (select revision from signalbox.workflow_versions where id = x.version_id) as revision
from signalbox.execution_log x
left join signalbox.tasks t on t.id = x.task_id
left join signalbox.event_log e on e.id = x.event_id
left join signalbox.jobs j on j.execution_id = x.id
left join signalbox.execution_outcomes o on o.execution_id = x.id;
