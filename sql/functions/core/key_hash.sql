-- 128 bits of a dedupe key's SHA-256, because a btree entry cannot hold a long key itself.
create or replace function signalbox.key_hash(p_key text) returns uuid
language sql stable as $$
    select encode(substring(sha256(convert_to(p_key, 'UTF8')) for 16), 'hex')::uuid
$$;
