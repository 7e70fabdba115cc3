-- Operator: ends waits, by their ids in signalbox.waits, as timed out. Returns how many were still open.
create or replace function signalbox.time_out_waits(p_wait_ids bigint[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_waits      bigint[] := signalbox.hold_waits(p_wait_ids);
    v_executions uuid[] := array(select distinct execution_id from signalbox.event_subscriptions where id = any (v_waits));
begin
    perform signalbox.end_waits(v_waits, null), signalbox.wake_workers();
    return signalbox.audit_executions(p_by, 'time out wait', v_executions, p_note);
end
$$;
