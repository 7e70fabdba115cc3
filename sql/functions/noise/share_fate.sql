-- Gives the members of these digests the status that each has just taken.
create or replace function signalbox.share_fate(p_digest_ids bigint[]) returns void
language plpgsql volatile as $$
begin
    update signalbox.effect_ledger m
    set (status, ever_unclear, settled_at, settled_by, reason) = (d.status, d.ever_unclear, d.settled_at, d.settled_by, d.reason)
    from (select * from signalbox.effect_ledger where id = any (p_digest_ids) offset 0) d
    where m.digest_id = any (array[d.id]);
end
$$;
