-- The executions that an event started or resumed.
select x.id, x.task, x.state, x.error, linked.step, linked.at, starts_with(linked.step, 'cancel_on ') is true as cancelled_it
from ((select id, null as step, created_at as at from signalbox.execution_log where event_id = :id::uuid limit 50)
      union all
      (select execution_id, step, finished_at from signalbox.execution_steps where event_id = :id limit 50)) linked
cross join lateral (select * from signalbox.executions where id = linked.id offset 0) x
order by linked.at
