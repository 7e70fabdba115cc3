-- fan_out that returns its error in place of raising it, having changed nothing. Errors that say nothing
-- about the events (a deadlock, a full disk, a shutdown) are raised, so that the batch stays queued.
create or replace function signalbox.try_fan_out(p_event_ids uuid[], p_kinds text[] default '{route,task,wait}') returns text
language plpgsql volatile as $$
begin
    perform signalbox.fan_out(p_event_ids, p_kinds);
    return null;
exception
    when transaction_rollback or insufficient_resources or operator_intervention or system_error or lock_not_available then
        raise;
    when others then
        return sqlerrm;
end
$$;
