-- For a retry of the executions $1, from the step $2 if that is given: how many have taken on_failure steps, and a task whose
-- workflow has no such step today.
select (select count(*) from signalbox.handled_failures where execution_id = any ($1::uuid[]) and is_done) as undone,
       (select min(name) from signalbox.tasks t
        where $2::text is not null and version_id is not null and id in (select task_id from signalbox.execution_log where id = any ($1))
          and not exists (select from signalbox.steps_from(t.version_id, $2))) as lacking
