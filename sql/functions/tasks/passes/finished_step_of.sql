-- The step of an action whose job the caller holds. It began `took` ago, and a sleep ends in `span`.
create or replace function signalbox.finished_step_of(a signalbox.step_action, p_result jsonb, p_now timestamptz)
returns setof signalbox.finished_step
language sql stable as $$
    select a.execution_id, (select task_id from signalbox.jobs where execution_id = a.execution_id), a.step, a.kind,
           p_now - coalesce(a.took, '0'), p_now + coalesce(a.span, '0'), p_result, null::uuid, null::bigint
$$;
