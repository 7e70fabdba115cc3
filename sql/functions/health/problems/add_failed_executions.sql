-- Files failed executions by their errors, but no child whose failure its parent handles.
create or replace function signalbox.add_failed_executions(p_ids uuid[]) returns void
language sql volatile as $$
    select signalbox.add_failures(array(
        select jsonb_populate_record(null::signalbox.open_failures, jsonb_build_object(
            'at', o.finished_at, 'execution_id', o.execution_id, 'subject_id', o.task_id, 'kind', 'execution',
            'cause', signalbox.mask(coalesce(o.error, 'no error is recorded'))))
        from unnest(p_ids) wanted
        cross join lateral (select * from signalbox.execution_outcomes where execution_id = wanted offset 0) o
        where (select failure_is_handled from signalbox.children where child_id = wanted) is not true))
$$;
