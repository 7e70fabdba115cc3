-- The definitions file that was applied last.
select revision, applied_at, applied_by, document::text from signalbox.definition_revisions order by revision desc limit 1
