-- Takes an effect out of its digest, if it is in one, so that it can move alone. If it is the digest's first, the next takes its
-- place. The caller has locked the digest.
create or replace function signalbox.leave_digest(p_id bigint) returns void
language plpgsql volatile as $$
declare
    v_digest_id bigint := (select digest_id from signalbox.digest_members where effect_id = p_id);
    v_leaving   bigint := p_id;
begin
    if v_digest_id is null then
        v_digest_id := (select effect_id from signalbox.digest_members where digest_id = p_id order by effect_id limit 1);
        if v_digest_id is null then
            return;
        end if;
        v_leaving := v_digest_id;
        update signalbox.digest_members set digest_id = v_digest_id where digest_id = p_id;
        update signalbox.digests set effect_id = v_digest_id where effect_id = p_id;
        update signalbox.open_effects
        set (waits_for, due_at, expires_at, attempts, attempt_base, is_digest, is_large) = (
            select waits_for, due_at, expires_at, attempts, attempt_base, true, true from signalbox.open_effects where effect_id = p_id)
        where effect_id = v_digest_id;
    end if;
    delete from signalbox.digest_members where effect_id = v_leaving;
    update signalbox.digests set size = size - 1 where effect_id = v_digest_id;
end
$$;
