-- end_waits for a caller that has not locked them, which spares each wait a write. If someone holds one, it ends none
-- and returns null.
create or replace function signalbox.end_free_waits(p_wait_ids bigint[], p_event_ids uuid[]) returns integer
language plpgsql volatile set lock_timeout = '20ms' as $$
begin
    return signalbox.end_waits(p_wait_ids, p_event_ids);
exception when lock_not_available then
    return null;
end
$$;
