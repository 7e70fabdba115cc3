-- For a change of definitions: waits for the `operators`' actions or for `dispatch`, and keeps them away from then on. Or it
-- says who is in the way.
create or replace function signalbox.lock_to_define(p_against text) returns void
language plpgsql volatile set lock_timeout = '10s' as $$
begin
    case p_against
        when 'operators' then perform signalbox.require_read_committed(), pg_advisory_xact_lock(x'5369676e616c0003'::bigint);
        when 'dispatch' then perform signalbox.lock_matcher();
    end case;
exception when lock_not_available then
    raise 'the definitions cannot change while another transaction uses them, and 10 seconds have passed%',
        signalbox.name_lock_holders() using errcode = 'SB409';
end
$$;
