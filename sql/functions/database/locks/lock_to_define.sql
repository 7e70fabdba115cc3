-- Takes the matcher lock, or says who is in the way. What may remove definitions first waits for the operators'
-- actions, while dispatch goes on. Without p_stops_dispatch it takes no more than that.
create or replace function signalbox.lock_to_define(p_may_remove boolean, p_stops_dispatch boolean default true) returns void
language plpgsql volatile set lock_timeout = '10s' as $$
begin
    perform signalbox.require_read_committed();
    if p_may_remove then
        perform pg_advisory_xact_lock(x'5369676e616c0003'::bigint);
    end if;
    if p_stops_dispatch then
        perform signalbox.lock_matcher();
    end if;
exception when lock_not_available then
    raise 'the definitions cannot change while another transaction uses them, and 10 seconds have passed%',
        signalbox.name_lock_holders() using errcode = 'SB409';
end
$$;
