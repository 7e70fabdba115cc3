-- An operator's decision on ambiguous effects: p_as is delivered, resend or discard. Returns the effects that it
-- passed over, each with the reason, such as who decided first. p_reply is what the step of a call that is marked
-- delivered sees as its reply.
create or replace function signalbox.resolve_effects(p_effect_keys text[], p_as text, p_note text, p_by text default null,
                                                     p_reply jsonb default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_keys text[];
begin
    perform signalbox.check_resolution(p_as), signalbox.check_note(p_note);
    v_keys := signalbox.lock_effects(p_effect_keys, '{ambiguous}');
    if p_reply is not null and (p_as <> 'delivered' or exists (select from signalbox.effect_ledger where effect_key = any (v_keys) and not is_call)) then
        raise 'a reply is only for a call that is marked delivered' using errcode = 'SB400';
    end if;
    perform signalbox.check_payload(p_reply, 'the reply');
    update signalbox.calls set given_reply = p_reply
    where effect_id = any (array(select id from signalbox.effect_ledger where effect_key = any (v_keys))) and given_reply is distinct from p_reply;
    perform signalbox.decide(p_by, 'resolve', p_as, 'operator', v_keys, p_note);
    return query select * from signalbox.passed_over(p_effect_keys, v_keys);
end
$$;
