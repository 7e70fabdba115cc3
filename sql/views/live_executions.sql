-- How many executions stand at each step, by what their rows say that they wait for.
create or replace view signalbox.live_executions as
select task_id, queue, step, waits_for, sum(count)::bigint as count
from (select * from signalbox.live_totals union all select * from signalbox.live_deltas) parts
group by task_id, queue, step, waits_for
having sum(count) <> 0;
