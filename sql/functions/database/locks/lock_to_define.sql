-- Takes the matcher lock, or says who is in the way. What may remove definitions first waits for the operators'
-- actions, while dispatch goes on.
create or replace function signalbox.lock_to_define(p_may_remove boolean) returns void
language plpgsql volatile set lock_timeout = '10s' as $$
begin
    if p_may_remove then
        perform pg_advisory_xact_lock(x'5369676e616c0003'::bigint);
    end if;
    perform signalbox.lock_matcher();
exception when lock_not_available then
    raise 'the definitions cannot change while another transaction uses them, and 10 seconds have passed%',
        signalbox.name_lock_holders() using errcode = 'SB409';
end
$$;
