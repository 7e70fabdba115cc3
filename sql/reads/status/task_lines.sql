-- The 50 longest lines behind the concurrency keys of a :task.
with lines as materialized (
    select task_id, key, count(*) as in_line from signalbox.slots
    where task_id = (select id from signalbox.tasks where name = :task::text) and in_line
    group by task_id, key order by 3 desc, key limit 50
)
select key as name, in_line, (select count(*) from signalbox.slots where task_id = l.task_id and key = l.key and not in_line) as holding,
       first.execution_id as first, (select created_at from signalbox.execution_log where id = first.execution_id) as oldest_at
from lines l,
     lateral (select execution_id from signalbox.slots where task_id = l.task_id and key = l.key and in_line order by seq limit 1) first
order by in_line desc, key
