-- The steps of the workflow versions that some live execution runs on, or that a debounce will start.
create or replace function signalbox.live_workflow_steps() returns table (task text, step jsonb)
language sql stable as $$
    select t.name, jsonb_array_elements(v.workflow -> 'outline')
    from signalbox.workflow_versions v
    join signalbox.tasks t on t.id = v.task_id
    where v.id in (select x.version_id from signalbox.execution_log x
                   where x.id in (select execution_id from signalbox.jobs
                                  union all
                                  select execution_id from signalbox.event_subscriptions where kind = 'wait'))
       or v.id = t.version_id and t.removed and exists (select from signalbox.debounces where task_id = t.id)
$$;
