-- Today's versions of the workflows to which these compiled ones would give another.
create or replace function signalbox.changed_workflows(p_workflows jsonb)
returns table (task_id integer, proposed_name text, version_id integer, workflow jsonb)
language sql stable as $$
    select t.id, proposed.key, v.id, v.workflow
    from jsonb_each(p_workflows) proposed
    join signalbox.tasks t on t.name in (proposed.key, proposed.value ->> 'renamed_from')
    join signalbox.workflow_versions v on v.id = t.version_id
    where v.workflow <> proposed.value -> 'workflow'
$$;
