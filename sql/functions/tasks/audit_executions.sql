-- audit_many for executions, with the names of their tasks.
create or replace function signalbox.audit_executions(p_by text, p_action text, p_ids uuid[], p_note text, p_detail jsonb default '{}')
returns integer
language sql volatile as $$
    select signalbox.audit_many(p_by, p_action, 'executions', p_ids::text[], p_note, p_detail || jsonb_build_object('names', (
        select jsonb_agg(name order by name) from signalbox.tasks
        where id = any (array(select task_id from signalbox.execution_log where id = any (p_ids))))))
$$;
