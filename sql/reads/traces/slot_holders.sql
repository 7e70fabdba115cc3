-- If an execution stands in line for a slot: up to five of those that hold one under its key.
select h.execution_id as id, x.state, x.created_at
from signalbox.slots s
cross join lateral (select * from signalbox.slots where task_id = s.task_id and key = s.key and not in_line order by seq limit 5) h
cross join lateral (select * from signalbox.executions where id = h.execution_id offset 0) x
where s.execution_id = :id::uuid and s.in_line
order by h.seq
