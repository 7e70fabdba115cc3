-- The fence: locks a running execution for this transaction, or raises if p_token is no longer its token or it
-- is about to be cancelled.
create or replace function signalbox.hold_job(p_execution_id uuid, p_token bigint) returns void
language plpgsql volatile as $$
begin
    perform from signalbox.jobs where execution_id = p_execution_id and token = p_token
        and not exists (select from signalbox.execution_notes where what = 'cancel' and execution_id = p_execution_id) for update;
    if not found then
        raise 'the execution % was cancelled, or has gone to another worker', p_execution_id using errcode = 'SB409';
    end if;
end
$$;
