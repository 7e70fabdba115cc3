-- Open waits, one for each event that a step may take. A wait without a timeout has the deadline 'infinity'.
create or replace view signalbox.waits as
select s.execution_id, s.step, s.event_name, s.filter, s.deadline, s.id, t.name as task, s.queue, s.created_at
from signalbox.event_subscriptions s
left join signalbox.tasks t on t.id = s.task_id
where s.kind = 'wait' and not s.cancels;
