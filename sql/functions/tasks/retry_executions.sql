-- Operator: failed and cancelled executions go on from their first unfinished step. Returns how many.
create or replace function signalbox.retry_executions(p_ids uuid[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
begin
    perform signalbox.keep_definitions(), signalbox.wake_workers();
    return signalbox.audit_many(p_by, 'retry execution', 'executions', signalbox.reopen_executions(p_ids)::text[], p_note);
end
$$;
