-- Records "about to send", which must be committed before the first byte leaves. Returns false unless p_worker
-- holds a live lease under p_token and has not marked this claim already.
create or replace function signalbox.mark_sending(p_effect_key text, p_worker text, p_token bigint) returns boolean
language plpgsql volatile as $$
declare
    v_now timestamptz := signalbox.now();
begin
    perform signalbox.require_durable_commit();
    update signalbox.open_effects set sending_at = v_now, attempts = attempts + 1
    where effect_id = (select id from signalbox.effect_ledger where effect_key = p_effect_key)
      and owner = p_worker and token = p_token and lease_until > v_now and sending_at is null and signalbox.hold_reason() is null;
    return found;
end
$$;
