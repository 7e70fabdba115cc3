-- A workflow's steps as one flat list in their order, with one entry for each event that a wait may take.
create or replace function signalbox.workflow_outline(p_workflow jsonb) returns jsonb
language sql immutable as $$
    select coalesce(p_workflow -> 'outline', p_workflow -> 'steps')
$$;
